"""The jobs as Selenium scripts, with ids where the page has lasting ones, and explicit waits.

As a command, this enters a sheet into the form: with_selenium.py BROWSER URL ROWS [SWITCH...]
It imports nothing that such a script would not.
"""

import csv
import shutil
import sys
from contextlib import suppress
from datetime import date
from pathlib import Path

from selenium import webdriver
from selenium.common import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
    WebDriverException,
)
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

# By default a wait looks twice a second, which would be most of the time of a row.
POLL_S = 0.02
NOT_YET = (ElementClickInterceptedException, ElementNotInteractableException, StaleElementReferenceException)


def chrome(path, switches):
    # Given the driver's path, Selenium does not run its manager, which downloads and sends statistics.
    driver = shutil.which("chromedriver")
    if not (driver and path):
        sys.exit("Selenium needs a browser and its chromedriver installed. Or add: --without Selenium")
    options = webdriver.ChromeOptions()
    options.binary_location = path
    # Without the pipe, a browser that a shell script has started outlives its driver.
    ours = "--headless", "--no-sandbox", "--window-size=1280,720", "--remote-debugging-pipe"
    for switch in (*ours, *switches):
        options.add_argument(switch)
    # The port that Selenium found free may be taken by the time that the driver asks for it.
    with suppress(WebDriverException):
        return webdriver.Chrome(options, webdriver.ChromeService(driver))
    return webdriver.Chrome(options, webdriver.ChromeService(driver))


def _until(driver, condition):
    return WebDriverWait(driver, 30, POLL_S, NOT_YET).until(lambda _: condition())


def _find(driver, xpath):
    return _until(driver, lambda: driver.find_element(By.XPATH, xpath))


def _click(driver, xpath):
    _until(driver, lambda: driver.find_element(By.XPATH, xpath).click() or True)


def _tick(box, cell):
    if box.is_selected() != (cell == "yes"):
        box.click()


def _key(name):
    return name.lower().replace(" ", "_")


def form(driver, row):
    for name in ("Customer", "Email", "Phone", "Street", "City", "Postcode"):
        driver.find_element(By.ID, _key(name)).send_keys(row[name])
    for name in ("Newsletter", "Catalogue", "Trade account"):
        _tick(driver.find_element(By.NAME, _key(name)), row[name])
    driver.find_element(By.CSS_SELECTOR, "form button").click()
    _find(driver, '//p[contains(., "was added")]')


def sign_in(driver, user, password):
    driver.find_element(By.ID, "id_username").send_keys(user)
    driver.find_element(By.ID, "id_password").send_keys(password, Keys.ENTER)
    _find(driver, '//*[@id="logout-form"]')


def django(driver, row):
    for name in filter(row.get, ("Name", "Email", "Code", "Notes", "Joined", "Credit limit", "Employees")):
        driver.find_element(By.ID, f"id_{_key(name)}").send_keys(row[name])
    if row["Tier"]:
        Select(driver.find_element(By.ID, "id_tier")).select_by_visible_text(row["Tier"])
    driver.find_element(By.XPATH, f'//label[normalize-space()="{row["Contact by"]}"]/input').click()
    for name in ("Active", "Newsletter"):
        _tick(driver.find_element(By.ID, f"id_{_key(name)}"), row[name])
    driver.find_element(By.NAME, "_save").click()
    _find(driver, '//li[contains(., "was added successfully")]')


def _labelled(driver, label):
    return _find(driver, f'//input[@id=//label[starts-with(., "{label}")]/@for]')


def _search(driver, row):
    tags = [("Tags", tag) for tag in row["Tags"].split(", ") if tag]
    for label, text in [("Customer", row["Customer"]), ("Country", row["Country"]), *tags]:
        _labelled(driver, label).send_keys(text)
        _click(driver, f'//*[@role="option"][.="{text}"]')


def _save_order(driver):
    _click(driver, '//button[.="Save order"]')
    _until(driver, lambda: _labelled(driver, "Reference").get_property("value") == "")


def react_select(driver, row):
    _labelled(driver, "Reference").send_keys(row["Reference"])
    _search(driver, row)
    _save_order(driver)


def mui(driver, row):
    _labelled(driver, "Reference").send_keys(row["Reference"])
    _search(driver, row)
    _click(driver, '//button[.="Choose product"]')
    _labelled(driver, "Search").send_keys(row["Product"])
    _click(driver, f'//*[@role="dialog"]//*[@role="button"][.="{row["Product"]}"]')
    _click(driver, '//div[@role="combobox"]')
    _click(driver, f'//*[@role="option"][.="{row["Shipping"]}"]')
    _click(driver, '//*[@role="spinbutton"][@aria-label="Month"]')
    webdriver.ActionChains(driver).send_keys(f"{date.fromisoformat(row['Delivery date']):%m%d%Y}").perform()
    if steps := int(row["Discount"]) // 5:
        driver.find_element(By.CSS_SELECTOR, "input[type=range]").send_keys(Keys.RIGHT * steps)
    _click(driver, f'//label[.="{row["Payment"]}"]')
    for name in ("Gift wrap", "Send invoice"):
        _tick(driver.find_element(By.XPATH, f'//label[.="{name}"]//input'), row[name])
    _save_order(driver)


def scrape(driver, url):
    records = []
    while url:
        driver.get(url)
        names = [cell.text for cell in driver.find_elements(By.CSS_SELECTOR, "td.col-name")]
        links = [link.get_property("href") for link in driver.find_elements(By.CSS_SELECTOR, "td.col-id a")]
        url = next((a.get_property("href") for a in driver.find_elements(By.LINK_TEXT, "Next page")), None)
        for name, link in zip(names, links, strict=True):
            driver.get(link)
            record = {"Name": name}
            for column in ("Bed", "Height", "Notes"):
                record[column] = driver.find_element(By.CSS_SELECTOR, f"td.col-{_key(column)}").text.strip()
            records.append(record)
    return records


def main(path, url, sheet, *switches):
    with chrome(path, switches) as driver:
        for row in csv.DictReader(Path(sheet).read_text(encoding="utf-8").splitlines()):
            driver.get(url)
            form(driver, row)


if __name__ == "__main__":
    main(*sys.argv[1:])
